from padartha.formats.writer import Writer


class HtmlWriter(Writer): ...


def render_document(spans): ...
