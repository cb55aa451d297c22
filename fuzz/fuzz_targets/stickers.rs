//! Any text, in any form, is refused or read as a real cube that reads back from every printed form.
#![no_main]

use puzzlebase::cube::{Cube, Faces, Form};

const FORMS: [Option<Form>; 6] =
    [None, Some(Form::Facelets), Some(Form::Net), Some(Form::Faces), Some(Form::Reid), Some(Form::DeepCubeA)];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for form in FORMS {
        match Faces::parse(text, form) {
            Ok(faces) => {
                let cube = Cube::try_from(faces).unwrap();
                for printed in [faces.to_string(), faces.net(), format!("{:?}", faces.words())] {
                    assert_eq!(printed.parse::<Faces>().unwrap(), faces);
                }
                for printed in [cube.reid(), format!("{:?}", cube.deepcubea())] {
                    assert_eq!(printed.parse::<Cube>().unwrap(), cube);
                }
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});
