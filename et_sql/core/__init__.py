"""What every job builds on: the connection, our schema, and the running of SQL templates."""
