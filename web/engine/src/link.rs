//! A puzzle's text, made short enough for a link.

use base64::prelude::{Engine as _, BASE64_URL_SAFE_NO_PAD as BASE64};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::game::{Result, LONGEST_TEXT};

const BEST_COMPRESSION: u8 = 10;

pub fn squeeze(text: &str) -> String {
    BASE64.encode(compress_to_vec(text.as_bytes(), BEST_COMPRESSION))
}

pub fn unsqueeze(squeezed: &str) -> Result<String> {
    let bytes = BASE64.decode(squeezed).ok();
    let bytes = bytes.and_then(|bytes| decompress_to_vec_with_limit(&bytes, LONGEST_TEXT).ok());
    Ok(bytes
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .ok_or("it is cut short, or damaged")?)
}
