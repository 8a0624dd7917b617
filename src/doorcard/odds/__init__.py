"""Equity: ranges, exact counting and sampling."""
