"""Where words stand on the screen, for any browser."""

# The words in the order in which they stand from left to right, inside the first element that holds them all.
LEFT_TO_RIGHT = """([selector, words]) => {
    const holds = (each) => words.every((word) => each.textContent.includes(word));
    const element = [...document.querySelectorAll(selector)].find(holds);
    const place = (word) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes(word));
        const [range, start] = [new Range(), walker.currentNode.data.indexOf(word)];
        range.setStart(walker.currentNode, start + 1);
        range.setEnd(walker.currentNode, start + 2);
        return range.getBoundingClientRect().left;
    };
    return [...words].sort().sort((one, other) => place(one) - place(other));
}"""
