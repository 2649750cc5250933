//! What an assessment says of a room.

use serde::{Deserialize, Serialize};

use crate::kernel::reasons::named;

named! {
    pub enum Advice {
        Ours = "ours",
        Expand = "expand",
        Harvest = "harvest",
        Prospect = "prospect",
        Watch = "watch",
        Avoid = "avoid",
        Ignore = "ignore",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub observation: u32,
    pub economy: u32,
    pub threat: u32,
    pub logistics: u32,
    pub expansion: u32,
    pub remote: u32,
    pub military: u32,
    pub overall: u32,
    pub advice: Advice,
    /// The borders to the nearest colony at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u32>,
}
