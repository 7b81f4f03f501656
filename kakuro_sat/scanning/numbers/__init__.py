"""Read the sums and the digits, and check that reading against the pixels."""
