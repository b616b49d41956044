from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "input" and name and (attributes.get("type") not in ("radio", "checkbox") or "checked" in attributes):
            self.values.setdefault(name, []).append(attributes.get("value", "on" * ("checked" in attributes)))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attributes or self.select not in self.values):
            self.values[self.select] = [attributes["value"]]
        elif tag == "textarea" and name:
            self.textarea, self.values[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea][0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None


def form_on(page):
    """What a browser would send for the page's form if nothing in it were touched."""
    fields = _Fields()
    fields.feed(page)
    return {name: values[0] if len(values) == 1 else values for name, values in fields.values.items() if name != "tap"}
