"""What every stage needs to know of text: lines, languages, markers and structure."""
