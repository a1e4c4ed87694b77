//! How much the champion is still willing to lose before it retreats to the equilibrium.

/// The net rounds that its replies may lose before it starts to mix in the equilibrium.
const PATIENCE: f32 = 25.0;
/// After losing this many more, it plays only the equilibrium.
const RETREAT: f32 = 10.0;
/// Credit that it regains each round, so that it notices when its replies pay again.
const ALLOWANCE: f32 = 0.015;
/// The weight of a round in the running mean of its gains.
const FORM_RATE: f32 = 0.1;
/// Luck seldom takes that mean so low. An opponent that foresees its replies soon does...
const SLUMP: f32 = -0.55;
/// ...so a loss then costs this many times as much credit.
const ALARM: f32 = 5.0;

/// A round counts in proportion to [`Self::trust`], so an opponent cannot rebuild the credit by
/// losing rounds in which little was at risk.
pub(super) struct Credit {
    left: f32,
    /// The running mean of the gains of its replies.
    form: f32,
}

impl Credit {
    pub fn new() -> Self {
        Self { left: PATIENCE + RETREAT, form: 0.0 }
    }

    /// The probability that it plays its best reply rather than the equilibrium.
    pub fn trust(&self) -> f32 {
        (self.left / RETREAT).min(1.0)
    }

    /// Takes in what its reply gained, or would have.
    #[inline(always)]
    pub fn account(&mut self, gain: f32) {
        let trust = self.trust();
        // The last term keeps it from becoming subnormal, which is slow.
        self.form += trust * FORM_RATE * (gain - self.form) + 1e-12;
        let gain = if self.form < SLUMP { gain.min(ALARM * gain) } else { gain };
        self.left = (self.left + trust * gain + ALLOWANCE).clamp(0.0, 2.0 * (PATIENCE + RETREAT));
    }
}
