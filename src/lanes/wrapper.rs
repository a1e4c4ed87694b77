//! Gives a vector of one match's numbers its operators.

/// Defines a wrapper of a vector, with a function of two vectors for each operator.
macro_rules! wrapper {
    ($name:ident($inner:ty): $($operator:ident::$method:ident = $function:expr,)+) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $name($inner);

        // SAFETY: a transparent wrapper of a vector of numbers, for which any bits are valid.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: as above, and it has no padding.
        unsafe impl bytemuck::Pod for $name {}

        $(impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `Simd` hands out a type only if the processor has its instructions.
                Self(unsafe { $function(self.0, other.0) })
            }
        })+
    };
}
pub(super) use wrapper;
