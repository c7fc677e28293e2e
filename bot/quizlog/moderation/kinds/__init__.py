"""One module for each kind of ruling. Each is found by its `KIND`, and needs no other entry."""
