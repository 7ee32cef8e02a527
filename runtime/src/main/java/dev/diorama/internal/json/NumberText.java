package dev.diorama.internal.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** The shortest digits of a number, laid out as JavaScript lays them out, so that files from there keep their text. */
final class NumberText {
    private NumberText() {}

    /** Whether the value is whole, and small enough that all its digits are needed. */
    static boolean isSmallWhole(float value) {
        return Float.floatToRawIntBits((float) (int) value) == Float.floatToRawIntBits(value)
                && Math.abs(value) <= 0x1p24f;
    }

    static boolean isSmallWhole(double value) {
        return Double.doubleToRawLongBits((double) (long) value) == Double.doubleToRawLongBits(value)
                && Math.abs(value) <= 0x1p53;
    }

    static String of(float value) {
        String text = NumberOutput.toString(value, true);
        if (value != 0 && Math.abs(value) < Float.MIN_NORMAL && Float.parseFloat(oneDigit(text)) == value) {
            text = oneDigit(text);
        }
        return layOut(text);
    }

    static String of(double value) {
        String text = NumberOutput.toString(value, true);
        if (value != 0 && Math.abs(value) < Double.MIN_NORMAL && Double.parseDouble(oneDigit(text)) == value) {
            text = oneDigit(text);
        }
        return layOut(text);
    }

    /** Java prints at least two digits, which is one too many for the very smallest numbers. */
    private static String oneDigit(String text) {
        return new BigDecimal(text).round(new MathContext(1)).toString();
    }

    private static String layOut(String java) {
        int e = java.indexOf('E');
        if (e < 0) {
            return java.endsWith(".0") && !java.equals("-0.0") ? java.substring(0, java.length() - 2) : java;
        }
        int exponent = Integer.parseInt(java.substring(e + 1));
        if (exponent >= -6 && exponent < 21) {
            return new BigDecimal(java).stripTrailingZeros().toPlainString();
        }
        return layOut(java.substring(0, e)) + (exponent < 0 ? "e" : "e+") + exponent;
    }
}
