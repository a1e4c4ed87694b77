//! Reads a table as a spreadsheet or a person saved it.
