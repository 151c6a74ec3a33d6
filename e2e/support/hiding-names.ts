/** A form's field hides the form's own member of that name. These are the names that a site might well choose. */
const NAMES = [
  'id name title role style class hidden action method target type value length elements labels disabled open',
  'children childNodes parentNode parentElement firstChild lastChild nextSibling nodeName nodeType nodeValue',
  'tagName localName className classList attributes dataset slot prefix part lang dir textContent innerText',
  'matches closest contains remove submit reset focus click before after',
].flatMap((names) => names.split(' '));

export const HIDING_FIELDS = NAMES.map((name) => `<input type="hidden" name="${name}">`).join('');
