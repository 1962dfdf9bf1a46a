import flet as ft
from flet.controls.base_control import BaseControl
from flet.controls.object_patch import ObjectPatch

import companion.ui.shell.flet_fixes  # noqa: F401


def test_children_are_found_in_lists_fields_and_values_as_they_come_and_go():
    hint, label = ft.Text("hint"), ft.Text("label")
    field = ft.TextField(label=label, badge=ft.Badge(label=hint))
    inner = ft.Container(field)
    before, after = ft.Column([]), ft.Column([inner])
    before._frozen = after._frozen = True
    _, added, _ = ObjectPatch.from_diff(before, after, control_cls=BaseControl)
    assert {id(inner), id(field), id(label), id(hint)} <= set(map(id, added))
    assert label.parent is field
    _, _, removed = ObjectPatch.from_diff(after, before, control_cls=BaseControl)
    assert {id(inner), id(field), id(label)} <= set(map(id, removed))
