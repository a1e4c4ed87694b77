//! Stored runs: resuming, extending, sharding and configuring them.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod bots;
mod config;
mod contests;
mod damage;
#[cfg(unix)]
mod dask;
mod extend;
mod format;
mod grids;
#[cfg(unix)]
mod interrupted;
mod library;
mod moves;
mod release_1_0;
mod resume;
mod shards;
