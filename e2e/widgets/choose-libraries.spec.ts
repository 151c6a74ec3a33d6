import { chooseInTurn } from './support/choosing';
import { test } from './support/stage';

const MISS = /no option "Kiwi" among "Pineapple", .*"Cherry"/;
const ONE = [['Pear'], ['Kiwi', MISS], ['Apple'], ['Apple'], ['Plum', /"Plum" is disabled/]];
const SET = [
  [['Pear', 'Apple', 'Pineapple']],
  [['Prickly pear', 'Kiwi'], /no option "Kiwi"/],
  [['Cherry', 'Pear']],
  [[]],
];
const DATE = [['2031-03-04'], ['2031-04-03'], ['2031-04-03'], ['2029-12-31']];

const CALLS = {
  select: ONE,
  combobox: ONE,
  menu: ONE,
  hovered: ONE,
  radios: ONE,
  multiple: SET,
  tags: SET,
  collapsed: SET,
  remote: [['Quince'], ['Kiwi', /no option "Kiwi"/], ['Prickly pear']],
  virtual: [['Item 873'], ['Item 12']],
  stubborn: [['Pear', /did not show the choice \(it showed "Prickly pear"\)/]],
  date: DATE,
  german: DATE,
  limited: [['2031-04-02'], ['2031-04-25', /does not offer/], ['2031-06-01', /does not go as far/]],
};

const LIBRARIES = {
  mui: 'select multiple combobox tags remote stubborn menu radios',
  radix: 'select menu radios multiple',
  aria: 'select multiple virtual combobox menu date',
  headless: 'select multiple combobox virtual menu',
  antd: 'select combobox multiple collapsed virtual remote hovered date',
  element: 'select combobox multiple remote virtual menu hovered date',
  bootstrap: 'menu multiple',
  select2: 'combobox multiple remote',
  'tom-select': 'combobox multiple tags remote',
  'react-select': 'select combobox multiple remote',
  flatpickr: 'date german limited',
};

test.describe('choose', { tag: '@slow' }, () => {
  for (const [library, widgets] of Object.entries(LIBRARIES))
    for (const widget of widgets.split(' '))
      test(`${library} ${widget}`, ({ stage }) =>
        chooseInTurn(stage, { app: `choose-${library}.${widget}`, calls: CALLS[widget] }));

  for (const [app, css] of [
    ['mui.tags', 'input'],
    ['react-select.select', 'input'],
    ['select2.multiple', 'select'],
    ['tom-select.combobox', 'select'],
  ])
    test(`${app}, aimed at its ${css}`, ({ stage }) =>
      chooseInTurn(stage, { app: `choose-${app}`, css, calls: CALLS[app.split('.')[1]] }));
});
