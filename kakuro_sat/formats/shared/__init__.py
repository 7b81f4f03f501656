"""What the formats share: numbered lines, header lines, and the sheet that each reads into."""
