import IMask from 'imask';
import Inputmask from 'inputmask';

function addInput(root, value) {
  return root.appendChild(Object.assign(document.createElement('input'), { value }));
}

function imask(options, initial) {
  return (root) => {
    const mask = IMask(addInput(root, initial), options);
    const report = () => (window.state = { value: mask.unmaskedValue });
    mask.on('accept', report);
    report();
  };
}

function inputmask(options, initial) {
  return (root) => {
    const input = addInput(root, initial);
    Inputmask(options).mask(input);
    const report = () => (window.state = { value: input.inputmask.unmaskedvalue() });
    input.addEventListener('input', report);
    report();
  };
}

export const imaskPhone = imask({ mask: '(000) 000-0000' }, '1112223333');
export const imaskAmount = imask({ mask: Number, thousandsSeparator: ',', radix: '.' }, '7');
export const inputmaskPhone = inputmask({ mask: '(999) 999-9999' }, '1112223333');
export const inputmaskDate = inputmask({ mask: '99/99/9999' }, '');
