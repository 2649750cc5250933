use serde::{Deserialize, Serialize};

/// An exponential moving average that starts at its first sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Average(Option<f32>);

impl Average {
    /// Moves the average by `alpha` of the way to `sample`. JSON cannot save a NaN, so one is ignored.
    pub fn add(&mut self, sample: f32, alpha: f32) {
        if sample.is_finite() {
            self.0 = Some(self.0.map_or(sample, |old| old + alpha * (sample - old)));
        }
    }

    pub fn get(self) -> Option<f32> {
        self.0
    }

    pub fn or_zero(self) -> f32 {
        self.0.unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_at_the_first_sample_and_ignores_nan() {
        let mut average = Average::default();
        for sample in [10.0, f32::NAN, 20.0] {
            average.add(sample, 0.2);
        }
        assert_eq!(average.get(), Some(12.0));
    }
}
