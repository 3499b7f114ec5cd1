//! Eight numbers that are worked on together.
//!
//! These are plain loops, which the compiler turns into whichever vector instructions the function that they
//! are inlined into may use. A crate such as `wide` chooses its instructions when it is built, and so could
//! not use AVX2 in a program that must also run without.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

pub(super) const WIDTH: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Lanes([f32; WIDTH]);

/// All of a lane's bits are set where a comparison holds.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Mask([u32; WIDTH]);

macro_rules! each {
    ($lane:ident => $value:expr) => {{
        let mut all = [Default::default(); WIDTH];
        for $lane in 0..WIDTH {
            all[$lane] = $value;
        }
        all
    }};
}

impl Lanes {
    #[inline(always)]
    pub(super) const fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    pub(super) const fn from_array(values: [f32; WIDTH]) -> Self {
        Self(values)
    }

    #[inline(always)]
    pub(super) const fn to_array(self) -> [f32; WIDTH] {
        self.0
    }

    #[inline(always)]
    pub(super) const fn as_array(&self) -> &[f32; WIDTH] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self(each!(lane => self.0[lane].abs()))
    }

    #[inline(always)]
    pub(super) fn sqrt(self) -> Self {
        Self(each!(lane => self.0[lane].sqrt()))
    }

    #[inline(always)]
    pub(super) fn copysign(self, by: Self) -> Self {
        Self(each!(lane => self.0[lane].copysign(by.0[lane])))
    }

    /// Unlike `f32::max`, it leaves no processor a choice about zeros' signs or what is not a number.
    #[inline(always)]
    pub(super) fn at_least(self, least: impl Into<Self>) -> Self {
        let least = least.into();
        Self(each!(lane => if least.0[lane] > self.0[lane] { least.0[lane] } else { self.0[lane] }))
    }

    #[inline(always)]
    pub(super) fn at_most(self, most: impl Into<Self>) -> Self {
        let most = most.into();
        Self(each!(lane => if most.0[lane] < self.0[lane] { most.0[lane] } else { self.0[lane] }))
    }

    #[inline(always)]
    pub(super) fn within(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        self.at_least(least).at_most(most)
    }
}

macro_rules! comparison {
    ($($name:ident $operator:tt),*) => {
        impl Lanes {$(
            #[inline(always)]
            pub(super) fn $name(self, other: Self) -> Mask {
                Mask(each!(lane => u32::from(self.0[lane] $operator other.0[lane]).wrapping_neg()))
            }
        )*}
    };
}

comparison!(is_under <, is_over >, is_at_least >=, differs_from !=);

impl Mask {
    #[inline(always)]
    pub(super) fn select(self, holding: Lanes, otherwise: Lanes) -> Lanes {
        let (Self(mask), Lanes(yes), Lanes(no)) = (self, holding, otherwise);
        Lanes(
            each!(lane => f32::from_bits((mask[lane] & yes[lane].to_bits()) | (!mask[lane] & no[lane].to_bits()))),
        )
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    pub(super) fn all(self) -> bool {
        self.0.iter().fold(!0, |all, lane| all & lane) != 0
    }
}

macro_rules! arithmetic {
    ($($trait:ident $name:ident $operator:tt),*) => {$(
        impl<T: Into<Lanes>> $trait<T> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: T) -> Self {
                let other = other.into();
                Self(each!(lane => self.0[lane] $operator other.0[lane]))
            }
        }

        impl $trait<Lanes> for f32 {
            type Output = Lanes;

            #[inline(always)]
            fn $name(self, other: Lanes) -> Lanes {
                Lanes::splat(self) $operator other
            }
        }
    )*};
}

arithmetic!(Add add +, Sub sub -, Mul mul *, Div div /);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(lane => -self.0[lane]))
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self::splat(value)
    }
}
