from tools.translations import hidden_strings


def test_a_text_inside_an_f_string_is_a_fault(tmp_path):
    (source := tmp_path / "page.py").write_text(
        """print(f"{len('a')} {gettext('Done.')}", gettext("Seen."))"""
    )
    assert list(hidden_strings(source)) == ["inside an f-string or another call: 'Done.'"]


def test_a_text_that_a_nested_call_hides_is_reported(tmp_path):
    source = tmp_path / "nested.py"
    source.write_text(
        'Phrase("{amount} {gauge}", amount=Figure(amount, need, Phrase("some")), gauge=gauge)\n'
    )
    assert list(hidden_strings(source)) == ["inside an f-string or another call: 'some'"]
