// What people type, as JSON text. No digit passes through a JavaScript number.

const NUMBER = /^([+-]?)0*(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i;

/**
 * Takes forms such as ".5" and "+2" too. Anything else goes as text, for the server to judge.
 * @param {string} typed
 */
export function numberJson(typed) {
  const text = typed.trim();
  const [, sign, whole, fraction, exponent = ''] = NUMBER.exec(text) ?? [];
  return sign === undefined || !/^[+-]?\.?\d/.test(text)
    ? JSON.stringify(text)
    : `${sign === '-' ? '-' : ''}${whole || 0}${fraction ? `.${fraction}` : ''}${exponent}`;
}

/**
 * Takes "#rrggbb", "#rgb", "0xrrggbb" or a whole number, and gives undefined for anything else. Six bare digits could be either.
 * @param {string} typed
 */
export function colorJson(typed) {
  const text = typed.trim().replace(/^#([\da-f])([\da-f])([\da-f])$/i, '#$1$1$2$2$3$3');
  const hex = /^(?:#|0x|(?=.*[a-f]))([\da-f]{6})$/i.exec(text);
  if (hex) {
    return String(parseInt(hex[1], 16));
  }
  return /^\+?\d+$/.test(text) && !/^\d{6}$/.test(text) && Number(text) <= 0xffffff ? numberJson(text) : undefined;
}
