"""Reading a mail that has come: its headers, and what its writer typed."""
