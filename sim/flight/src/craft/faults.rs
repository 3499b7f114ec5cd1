//! What can be made wrong with a craft that is whole, and put right again.

use std::sync::Arc;

use super::Craft;

impl Craft {
    /// Leaves the servo of this index where it is, whatever it is told. Returns whether it was free until now.
    pub fn jam_servo(&mut self, servo: usize) -> bool {
        self.servos.jam(servo)
    }

    /// Makes each battery that feeds a motor an old one that was never charged.
    pub fn wear_out_batteries(&mut self) {
        self.power.wear_out();
    }

    /// Puts its centre of mass this far behind where it was built, as a battery that has slid back would.
    /// Its weight, and its inertia about that centre, stay the same.
    pub fn move_balance_aft(&mut self, by_m: f64) {
        if by_m != self.piece.balance_aft_m {
            self.piece = Arc::new(self.piece.balanced_aft(by_m));
        }
    }

    /// Undoes all three.
    pub fn mend(&mut self) {
        self.servos.free_all();
        self.power.renew();
        self.move_balance_aft(0.0);
    }
}
