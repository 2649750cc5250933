use crate::kernel::reasons::named;

pub const RECOVERY_AT: u32 = 5_000;
pub const RECOVERY_UNTIL: u32 = 9_000;
pub const EMERGENCY_AT: u32 = 1_500;
pub const EMERGENCY_UNTIL: u32 = 3_000;

named! {
    /// How the bucket stands. The order gives the numbers in `Memory.stats`.
    pub enum Posture {
        Open = "open",
        Recovery = "recovery",
        Emergency = "emergency",
    }
}

impl Posture {
    /// With no history, a bucket between two marks is read cautiously.
    pub(super) fn first(bucket: u32) -> Posture {
        Posture::Recovery.next(bucket)
    }

    pub(super) fn next(self, bucket: u32) -> Posture {
        match self {
            _ if bucket <= EMERGENCY_AT => Posture::Emergency,
            Posture::Open if bucket <= RECOVERY_AT => Posture::Recovery,
            Posture::Emergency if bucket >= EMERGENCY_UNTIL => Posture::Recovery,
            Posture::Recovery if bucket >= RECOVERY_UNTIL => Posture::Open,
            same => same,
        }
    }
}
