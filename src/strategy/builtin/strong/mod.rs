//! The strongest learners.

register! {
    iocaine,
    champion,
}
