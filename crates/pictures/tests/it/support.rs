//! Small images to test with.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops::FilterType};

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/it/images/{name}", env!("CARGO_MANIFEST_DIR"))).expect("a fixture")
}

pub fn pixels(bytes: &[u8]) -> DynamicImage {
    image::load_from_memory(bytes).expect("an image")
}

pub fn saved(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).expect("a format that takes these pixels");
    file.into_inner()
}

pub fn png(image: &DynamicImage) -> Vec<u8> {
    saved(image, ImageFormat::Png)
}

/// Blotches of colour with some grain, in place of a photograph.
pub fn scene(seed: u64) -> DynamicImage {
    let mut random = fastrand::Rng::with_seed(seed);
    let blotches = RgbImage::from_fn(20, 15, |_, _| Rgb([(); 3].map(|()| random.u8(..240))));
    let mut image = DynamicImage::from(blotches).resize_exact(240, 180, FilterType::Triangle).into_rgb8();
    image.iter_mut().for_each(|value| *value += random.u8(..12));
    image.into()
}

/// A JPEG with these EXIF fields.
pub fn tagged(image: &DynamicImage, fields: Vec<(exif::Tag, exif::Value)>) -> Vec<u8> {
    let fields =
        fields.into_iter().map(|(tag, value)| exif::Field { tag, ifd_num: exif::In::PRIMARY, value });
    let fields: Vec<_> = fields.collect();
    let (mut writer, mut data) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut data, true).expect("sound fields");
    let (data, jpeg) = (data.into_inner(), saved(image, ImageFormat::Jpeg));
    [&jpeg[..2], &[0xFF, 0xE1], &(data.len() as u16 + 8).to_be_bytes(), b"Exif\0\0", &data, &jpeg[2..]]
        .concat()
}
