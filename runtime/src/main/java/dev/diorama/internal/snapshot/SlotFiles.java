package dev.diorama.internal.snapshot;

import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which file each slot's name has. A name is URL-encoded with its capitals escaped too, so that no two differ only by
 * case. One that would be too long, or that no encoding keeps whole, goes by its hash and stands inside the file.
 */
public record SlotFiles(Path folder) {
    /** The prefix keeps a slot from being a device's name on Windows. */
    private static final String PREFIX = "slot-";

    private static final String SUFFIX = ".save";
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?![0-9A-F]{2})");

    private static final Pattern CAPITAL = Pattern.compile("(?<!%)(?<!%[0-9A-F])[A-Z]");

    /** Well within what file systems allow, encrypted ones too. */
    private static final int LONGEST = 120;

    /** The file that a save writes. Any name is safe: it is never taken as a path. */
    public Path fileOf(String slot) {
        String spelled = spell(slot);
        boolean fits = spelled.length() <= LONGEST && decode(spelled).equals(slot);
        // No spelled name has a tilde.
        return folder.resolve(PREFIX + (fits ? spelled : "~" + hash(slot)) + SUFFIX);
    }

    /** Every slot's file. */
    private List<Path> all() throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
                files.forEach(found::add);
            }
        }
        found.removeIf(
                file -> BROKEN_ESCAPE.matcher(file.getFileName().toString()).find());
        return found;
    }

    public List<Path> newestFirst() throws IOException {
        return newestFirst(all());
    }

    /** The files that may hold a slot, newest first. There may be one that 0.1.0 spelled in its own way. */
    public List<Path> existing(String slot) throws IOException {
        String own = fileOf(slot).getFileName().toString();
        List<Path> found = all();
        found.removeIf(file ->
                !file.getFileName().toString().equals(own) && !nameIn(file).equals(slot));
        return newestFirst(found);
    }

    private static List<Path> newestFirst(List<Path> files) throws IOException {
        Map<Path, Instant> times = new HashMap<>();
        for (Path file : files) {
            times.put(file, lastModified(file));
        }
        files.sort(Comparator.<Path, Instant>comparing(times::get).reversed());
        return files;
    }

    /** Of the entry itself, so that a link which leads nowhere is one damaged slot and no failure of the folder. */
    public static Instant lastModified(Path file) throws IOException {
        return Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toInstant();
    }

    /** The slot that a file's name spells. For a hashed one this is a stand-in, which leads to the same file. */
    public static String nameIn(Path file) {
        String name = file.getFileName().toString();
        return decode(name.substring(PREFIX.length(), name.length() - SUFFIX.length()));
    }

    /** Renames any file of another slot that a file system which ignores case would take for this slot's. */
    public void makeRoomFor(String slot) throws IOException {
        String own = fileOf(slot).getFileName().toString();
        for (Path file : all()) {
            String name = file.getFileName().toString();
            if (name.equalsIgnoreCase(own) && !name.equals(own)) {
                Files.move(file, respelled(file));
            }
        }
    }

    /** The same slot's file with as few more capitals escaped as it takes, since its name may be long already. */
    private Path respelled(Path file) {
        String name = file.getFileName().toString();
        for (Matcher capital = CAPITAL.matcher(name);
                Files.exists(folder.resolve(name)) && capital.find();
                capital = CAPITAL.matcher(name)) {
            name = name.substring(0, capital.start()) + spell(capital.group()) + name.substring(capital.end());
        }
        return folder.resolve(name);
    }

    private static String spell(String slot) {
        StringBuilder spelled = new StringBuilder();
        for (byte each : slot.getBytes(StandardCharsets.UTF_8)) {
            if ((each >= 'a' && each <= 'z') || (each >= '0' && each <= '9') || "-_.".indexOf(each) >= 0) {
                spelled.append((char) each);
            } else {
                spelled.append(each == ' ' ? "+" : String.format(Locale.ROOT, "%%%02X", each));
            }
        }
        return spelled.toString();
    }

    private static String decode(String spelled) {
        try {
            return URLDecoder.decode(spelled, "UTF-8");
        } catch (UnsupportedEncodingException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Of the UTF-16 units as they are, so that names with half a surrogate pair differ too. */
    private static String hash(String slot) {
        ByteBuffer units = ByteBuffer.allocate(2 * slot.length());
        units.asCharBuffer().put(slot);
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(units.array());
            return String.format(Locale.ROOT, "%040x", new BigInteger(1, Arrays.copyOf(digest, 20)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
