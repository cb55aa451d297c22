//! Reading and printing recipes.

use puzzlebase::{ErrorKind, Recipe, Result};

fn recipe(keys: &str) -> Result<Recipe> {
    format!("puzzle = \"klotski\"\n{keys}").parse()
}

#[test]
fn recipes_that_mean_the_same_are_equal() {
    let steps = Recipe::preset("klotski-steps").unwrap();
    for keys in ["", "name = \"mine\"\ngoal_places = \"bottom\"", "goal_places = [13, \"D\"]\ngoal_layouts = [\"D\"]"] {
        assert_eq!(recipe(keys).unwrap(), steps, "{keys}");
    }
    let mixed =
        recipe("metric = \"cells\"\ngoal_layouts = [\"4FEA134\", \"4WVE1\", \"classic\"]\ngoal_places = [14, 0]")
            .unwrap();
    let canonical = "puzzle = \"klotski\"\nmetric = \"cells\"\ngoal_places = [0, 14]\ngoal_layouts = [\"1A9BF0C00\", \"4FEA13400\"]\n";
    assert_eq!(mixed.to_string(), canonical);
    assert_eq!(canonical.parse::<Recipe>().unwrap(), mixed);
    assert_eq!(Recipe::preset("klotski-groups").unwrap(), recipe("kind = \"groups\"").unwrap());
}

#[test]
fn a_faulty_recipe_names_the_line_and_the_key() {
    for (keys, said) in [
        ("metrik = \"steps\"", "line 2: unknown key `metrik`; did you mean `metric`?"),
        ("metric = \"htm\"", "steps, straight or cells"),
        ("goal_places = [\n13,\n3]", "line 4: `goal_places`: `3` is no place"),
        ("goal_places = []", "no goal"),
        ("goal_layouts = [\"1A9BF\"]", "ambiguous"),
        ("goal_layouts = [100]", "in quotes"),
        ("kind = \"groups\"\nmetric = \"cells\"", "line 3: `metric`"),
        ("kind = \"list\"", "\"distances\""),
    ] {
        let error = recipe(keys).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidRecipe && error.to_string().contains(said), "{error}");
    }
}
