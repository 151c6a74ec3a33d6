const FIRST_TASKS = [
  { title: 'Water the plants', priority: 'Low', done: true },
  { title: 'Renew passport', priority: 'High', done: false },
  { title: 'Book the dentist', priority: 'Normal', done: false },
];

const tasks = JSON.parse(localStorage.getItem('tasks')) ?? FIRST_TASKS;
const form = document.querySelector('#new-task');

function save() {
  localStorage.setItem('tasks', JSON.stringify(tasks));
  const done = tasks.filter((task) => task.done).length;
  document.querySelector('#summary').textContent = `${done} of ${tasks.length} done`;
  document.querySelector('progress').value = done / (tasks.length || 1);
}

function show(task) {
  const row = document.querySelector('template').content.firstElementChild.cloneNode(true);
  const [checkbox, title, priority, remove] = row.querySelectorAll('input, span, button');
  title.textContent = task.title;
  priority.textContent = row.dataset.priority = task.priority;
  checkbox.checked = task.done;
  checkbox.onchange = () => {
    task.done = checkbox.checked;
    save();
  };
  remove.onclick = () => {
    if (!confirm(`Delete "${task.title}"?`)) return;
    tasks.splice(tasks.indexOf(task), 1);
    row.remove();
    save();
  };
  document.querySelector('#tasks').append(row);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const { title, priority } = Object.fromEntries(new FormData(form));
  if (!title.trim()) return;
  tasks.push({ title: title.trim(), priority, done: false });
  show(tasks.at(-1));
  save();
  form.reset();
};

tasks.forEach(show);
save();
