//! A hash that files can hold.

/// 32-bit FNV-1a. Files hold it, so it is fixed for good, which no hasher of the standard library is.
pub fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
