//! Bots of the International RoShamBo Programming Competition (1999 and 2000), with their oddities.

mod counts;
mod kit;

register! {
    rockbot,
    r226bot,
    rotatebot,
    pibot,
    switchbot,
    switchalot,
    flatbot3,
    foxtrotbot,
    copybot,
    freqbot2,
    antiflatbot,
    driftbot,
    adddriftbot2,
    addshiftbot3,
    antirotnbot,
    suncrazybot,
    peterbot,
    piedra,
    markov5,
    marble,
    predbot,
    actr_lag2_decay,
    inocencio,
}
