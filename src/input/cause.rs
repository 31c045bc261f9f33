//! Why text is not a puzzle, and the setting that would mend that.

use crate::error::Setting;

/// What the user knows a setting as.
pub type SettingName = fn(Setting) -> &'static str;

/// It may travel inside an `io::Error`, from where the reader takes it out again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Cause {
    text: String,
    /// If there is one, the text ends in advice, which the setting's name can complete.
    remedy: Option<Setting>,
    /// A further fact. It is kept apart, as the setting's name comes before it.
    aside: Option<String>,
}

impl Cause {
    pub fn with_remedy(text: impl Into<String>, setting: Setting) -> Self {
        Self {
            remedy: Some(setting),
            ..Self::from(text.into())
        }
    }

    pub fn with_aside(self, aside: String) -> Self {
        Self {
            aside: Some(aside),
            ..self
        }
    }

    pub fn remedy(&self) -> Option<Setting> {
        self.remedy
    }

    /// The cause as it leaves this module.
    pub fn into_text(self, setting_name: Option<SettingName>) -> String {
        let mut text = self.text;
        if let Some(setting) = self.remedy
            && let Some(name_of) = setting_name
        {
            text = format!("{text} with {}", name_of(setting));
        }
        if let Some(aside) = self.aside {
            text = format!("{text} ({aside})");
        }
        text
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Self {
        Self {
            text,
            remedy: None,
            aside: None,
        }
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_is_named_after_the_advice_and_before_the_aside() {
        let cause = Cause::with_remedy("choose", Setting::Column).with_aside("3 fields".into());
        assert_eq!(cause.clone().into_text(None), "choose (3 fields)");
        assert_eq!(
            cause.into_text(Some(|_| "the menu")),
            "choose with the menu (3 fields)"
        );
        assert_eq!(
            Cause::from("empty").into_text(Some(|_| "the menu")),
            "empty"
        );
    }
}
