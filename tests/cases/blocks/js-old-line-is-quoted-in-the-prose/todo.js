const list = document.getElementById('list');
const input = document.getElementById('input');
const modal = document.getElementById('modal');
let todos = [];

function save() {
  localStorage.setItem('todos', JSON.stringify(todos));
}

function restore() {
  todos = JSON.parse(localStorage.getItem('todos')) || [];
}

function render() {
  list.innerHTML = '';
  todos.forEach((todo, i) => {
    const li = document.createElement('li');
    li.innerHTML = todo.text;

    // 完成按钮
    const doneBtn = document.createElement('button');
    doneBtn.textContent = '完成';
    doneBtn.onclick = () => toggle(i);
    li.appendChild(doneBtn);

    // 删除按钮
    const delBtn = document.createElement('button');
    delBtn.textContent = '删除';
    delBtn.onclick = () => remove(i);
    li.appendChild(delBtn);

    list.appendChild(li);
  });
}

function add() {
  const text = input.value;
  todos.push({ text, done: false });
  save();
  render();
}

function toggle(i) {
  todos[i].done = !todos[i].done;
  save();
  render();
}

function remove(i) {
  todos.splice(i, 1);
  save();
  render();
}

function openModal() {
  modal.style.display = 'block';
  document.body.classList.add('locked');
}

function closeModal() {
  modal.style.display = 'none';
  document.body.classList.remove('locked');
}

document.getElementById('add').addEventListener('click', () => {
  add();
  closeModal();
});

document.getElementById('open').addEventListener('click', () => {
  openModal();
});

document.getElementById('close').addEventListener('click', () => {
  closeModal();
});

// 初始化
restore();
render();
