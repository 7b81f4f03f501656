// Digits, and sets of them. A stored set is a mask, in which bit d stands for the digit d:
// {1, 3} is 0b1010. Bit 0 is unused, because 0 stands for an empty cell.

export const LARGEST_DIGIT = 9;

/** The digits from 1 to `largest`. */
export function upTo(largest) {
  return Array.from({ length: largest }, (_, index) => index + 1);
}

/** @param {number[]} digits */
export function total(digits) {
  return digits.reduce((sum, digit) => sum + digit, 0);
}

/** @param {number[]} digits */
export function maskOf(digits) {
  return digits.reduce((mask, digit) => mask | (1 << digit), 0);
}

/** @param {number} mask */
export function digitsIn(mask) {
  return upTo(LARGEST_DIGIT).filter((digit) => (mask & maskOf([digit])) !== 0);
}
