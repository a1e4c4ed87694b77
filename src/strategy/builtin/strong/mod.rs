//! The strongest learners.

register! {
    iocaine,
}
