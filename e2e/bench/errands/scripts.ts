/**
 * One errand on each real app, written three ways. `n` makes each round's change a new one.
 *
 * `ready` shows that the sign-in page is there, and `home` the page after it.
 *
 * - `calls`: the layer's tools.
 * - `turns`: for an agent that has not seen the app, and makes no mistake. In each it looks at the page, acts on
 *   what it saw, and waits for a text. A target is a line of its snapshot; one that has no name there is a selector.
 * - `floor`: raw DOM calls with the page loads that `calls` make, each with what shows that it is done.
 */
import { django } from '../../apps/django/app';
import { nodeRed } from '../../apps/node-red/app';
import { app as roundcube } from '../../apps/roundcube/app';
import { app as wordpress } from '../../apps/wordpress/app';

const seen = (role, name) => ({ role, name });
const fill = (target, text) => ({ fill: target, text });
const click = (target) => ({ click: target });
const enter = { press: 'Enter' };
const once = (condition) => ({ condition });
const turn = (until, ...actions) => ({ until, actions });

export const ERRANDS = [
  {
    title: 'Django: sign in, search, edit a book',
    app: django,
    ready: '#id_username',
    home: '#content-related',
    calls: (n) => [
      ['sign_in', { username: 'librarian', password: 'quiet-please' }],
      ['search_books', { q: 'Islands volume 7' }],
      ['edit_book', { id: 7, year: 1800 + n }],
    ],
    turns: (n) => [
      turn(
        'Recent actions',
        fill(seen('textbox', 'Username'), 'librarian'),
        fill(seen('textbox', 'Password'), 'quiet-please'),
        enter,
      ),
      turn('Select book to change', click(seen('link', 'Books'))),
      turn(' result', fill(seen('textbox', 'Search'), 'Islands volume 7'), enter),
      turn('Change book', click(seen('link', 'B07'))),
      turn('successfully', fill(seen('spinbutton', 'Year'), String(1800 + n)), enter),
    ],
    floor: (n) => [
      [
        `set('#id_username', 'librarian'); set('#id_password', 'quiet-please'); $('[type=submit]').click()`,
        `$('#logout-form')`,
      ],
      [`location = '/admin/library/book/?q=Islands+volume+7'`, `$('#result_list')?.textContent`],
      [`location = '/admin/library/book/7/change/'`, `$('#id_year')`],
      [`set('#id_year', ${1800 + n}); $('[name=_save]').click()`, `$('.success')?.textContent`],
    ],
    isDone: (app, n) => app.book('B07').year === 1800 + n,
  },
  {
    title: 'WordPress: sign in, search, rename a post',
    app: wordpress,
    ready: '#user_login',
    home: '#dashboard-widgets',
    calls: (n) => [
      ['sign_in', { username: 'ada', password: 'correct-horse' }],
      ['sightkick_open', { view: 'Posts' }],
      ['search_posts', { text: 'regatta' }],
      ['rename_post', { id: 104, title: `Regatta day ${n}` }],
    ],
    turns: (n) => [
      turn(
        'Howdy',
        fill(seen('textbox', 'Username'), 'ada'),
        fill(seen('textbox', 'Password'), 'correct-horse'),
        enter,
      ),
      turn('Fish market hours', click(seen('link', 'Posts'))),
      turn('Search results for', fill(seen('searchbox', 'Search Posts'), 'regatta'), enter),
      turn('Allow Pings', { hover: seen('link', '“Regatta') }, click(seen('button', 'Quick edit “Regatta'))),
      turn(`Regatta day ${n}`, fill(seen('textbox', 'Title'), `Regatta day ${n}`), enter),
    ],
    floor: (n) => [
      [`location = '/wp-login.php?again'`, `location.search && $('#user_login')`],
      [
        `set('#user_login', 'ada'); set('#user_pass', 'correct-horse'); $('#wp-submit').click()`,
        `$('#dashboard-widgets')`,
      ],
      [`location = '/wp-admin/edit.php'`, `$('#the-list')?.textContent`],
      [
        `set('#post-search-input', 'regatta'); $('#search-submit').click()`,
        `$('.subtitle') && $('#the-list').textContent`,
      ],
      [
        `$('#post-104 .editinline').click(); set('#edit-104 .ptitle', 'Regatta day ${n}'); $('#edit-104 .save').click()`,
        `$('#post-104 .row-title')?.textContent === 'Regatta day ${n}'`,
      ],
    ],
    isDone: (app, n) =>
      app.select('SELECT post_title FROM wp_posts WHERE ID = 104')[0] === `Regatta day ${n}`,
  },
  {
    title: 'Roundcube: sign in, search, reply',
    app: roundcube,
    ready: '#rcmloginuser',
    home: 'tr.message',
    calls: (n) => [
      ['sign_in', { username: 'ada', password: 'correct-horse' }],
      ['search_mail', { text: 'pier' }],
      ['reply', { subject: 'Pier survey', text: `Order ${n} piles.` }],
    ],
    turns: (n) => [
      turn('Pier survey', fill('#rcmloginuser', 'ada'), fill('#rcmloginpwd', 'correct-horse'), enter),
      turn('messages found', fill('#mailsearchform', 'pier'), enter),
      // It ignores a command while its preview loads.
      turn(undefined, click(seen('link', 'Pier survey')), once('frames[0].messagebody && !rcmail.busy')),
      turn(undefined, click('#toolbar-menu a.reply'), once('window.composebody')),
      turn('sent successfully', fill('#composebody', `Order ${n} piles.`), click(seen('button', 'Send'))),
    ],
    floor: (n) => [
      [
        `set('#rcmloginuser', 'ada'); set('#rcmloginpwd', 'correct-horse'); $('#rcmloginsubmit').click()`,
        `$('tr.message')`,
      ],
      [
        `set('#mailsearchform', 'pier'); $('#mailsearchform').form.requestSubmit()`,
        `$('#messagestack .confirmation') && $('tr.message')?.textContent`,
      ],
      [`press('tr.message .subject')`, `$('#toolbar-menu a.reply:not(.disabled)')`],
      [`$('#toolbar-menu a.reply').click()`, `$('#composebody')`],
      [
        `set('#composebody', 'Order ${n} piles.'); $('button.send').click()`,
        `$('#messagestack .confirmation')?.textContent.includes('sent')`,
      ],
    ],
    isDone: (app, n) => app.delivered.filter(({ text }) => text.includes(`Order ${n} piles.`)).length === 1,
  },
  {
    title: 'Node-RED: sign in, edit a node, deploy',
    app: nodeRed,
    ready: '#node-dialog-login-submit',
    home: '#vent',
    calls: (n) => [
      ['sign_in', { username: 'operator', password: 'keep-it-flowing' }],
      ['edit_inject', { node: 'Open the vents', payload: `notch ${n}` }],
      ['deploy'],
    ],
    turns: (n) => [
      turn(
        'Open the vents',
        fill(seen('textbox', 'Username'), 'operator'),
        fill(seen('textbox', 'Password'), 'keep-it-flowing'),
        click(seen('button', 'Login')),
      ),
      // Its form slides in.
      turn(undefined, click('#vent'), enter, once('jQuery(`.red-ui-tray`).css(`right`) === `0px`')),
      turn(
        'Successfully deployed',
        fill('li:nth-child(1) .node-input-prop-property-value + * .red-ui-typedInput-input', `notch ${n}`),
        click(seen('button', 'Done')),
        once('!window[`red-ui-header-shade`].checkVisibility()'),
        click(seen('link', 'Deploy')),
      ),
    ],
    floor: (n) => [
      [
        `set('#node-dialog-login-username', 'operator'); set('#node-dialog-login-password', 'keep-it-flowing'); $('#node-dialog-login-submit').click()`,
        `$('#vent')`,
      ],
      [
        `RED.editor.edit(RED.nodes.node('vent'))`,
        `$('.node-input-prop-property-value + * .red-ui-typedInput-input')`,
      ],
      [
        `set('.node-input-prop-property-value + * .red-ui-typedInput-input', 'notch ${n}'); $('#node-dialog-ok').click()`,
        `!$('.red-ui-tray')`,
      ],
      [`$('#red-ui-header-button-deploy').click()`, `$('.red-ui-notification-success')`],
    ],
    isDone: (app, n) => app.deployed().find(({ id }) => id === 'vent').payload === `notch ${n}`,
  },
];
