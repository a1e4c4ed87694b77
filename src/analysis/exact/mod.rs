//! Exact odds for table strategies.
