"""The cardroom: tables, seats, clocks, the ledger and the store. It knows no HTTP."""
