//! Stored runs: resuming, extending, sharding and configuring them.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod bots;
mod config;
mod extend;
mod format;
#[cfg(unix)]
mod interrupted;
mod shards;
