"""Character sheets in and out: spreadsheets, and text as it stands on a forum."""
