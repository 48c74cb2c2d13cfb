"""Users' tables: reading them as they were saved, and writing results safely."""
