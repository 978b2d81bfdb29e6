"""Cards to take to the table: printed, in a spreadsheet, in notes, or in a chat palette."""
