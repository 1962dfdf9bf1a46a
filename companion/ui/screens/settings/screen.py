"""Settings: the language and the look."""

import flet as ft

from companion.ui.shell.session import Session
from companion.ui.widgets.basics import choices, heading, note
from companion.ui.widgets.frame import component, frame
from companion.words import Words, languages


@component
def SettingsScreen(session: Session) -> ft.Control:
    w, store = session.words, session.store
    settings = session.preferences
    tongues = {"": w("settings.device"), **{code: Words(code)("language") for code in languages()}}
    looks = {look: w(f"settings.{look}") for look in ("system", "light", "dark")}
    body = [
        heading(w("settings.language")),
        choices(tongues, settings.language, lambda code: session.prefer(language=code)),
        heading(w("settings.look")),
        choices(looks, settings.theme, lambda look: session.prefer(theme=look)),
        None if session.host.install else note(w("settings.folder", folder=str(store.folder))),
    ]
    return frame(session, w("settings.title"), body)
