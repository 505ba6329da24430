"""One adapter for each VTT: translation, profiles, an installer and a stand-in."""
