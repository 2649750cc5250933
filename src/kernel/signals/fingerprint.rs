/// A 32-bit FNV-1a digest. Fingerprints are saved, so it must never change between builds,
/// which the standard library's hasher does not promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u32);

impl Default for Fingerprint {
    fn default() -> Self {
        Fingerprint(0x811c_9dc5)
    }
}

impl Fingerprint {
    pub fn bytes(self, bytes: &[u8]) -> Self {
        Fingerprint(bytes.iter().fold(self.0, |digest, &byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
    }

    pub fn number(self, number: u32) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    pub fn value(self) -> u32 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_digest_is_the_published_one() {
        assert_eq!(super::Fingerprint::default().bytes(b"foobar").value(), 0xbf9c_f968);
    }
}
