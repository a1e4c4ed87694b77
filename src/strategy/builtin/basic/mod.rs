//! The five basic strategies.

register! {
    random,
    copy,
    clever,
    frequency,
    predictive,
}
