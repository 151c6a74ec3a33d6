import css from 'element-plus/dist/index.css?inline';
import { ElDatePicker } from 'element-plus/es/components/date-picker/index';
import { ElDropdown, ElDropdownItem, ElDropdownMenu } from 'element-plus/es/components/dropdown/index';
import { ElSelectV2 } from 'element-plus/es/components/select-v2/index';
import { ElOption, ElSelect } from 'element-plus/es/components/select/index';
import { createApp, h, ref } from 'vue';
import { MANY, NAMES, optionsOf, plainApp, search } from '../support/choices';

const widget = (render) =>
  plainApp(css, '<div></div>', (root, report) => {
    const value = ref();
    const choose = (next) => report((value.value = next));
    createApp(() => render({ modelValue: value.value, 'onUpdate:modelValue': choose }, choose)).mount(root);
  });

const selectOf = (props, names = ref(NAMES)) =>
  widget((model) =>
    h(ElSelect, { ...model, ...props }, () =>
      optionsOf(names.value).map((option) => h(ElOption, { ...option, key: option.value })),
    ),
  );

const found = ref([]);

export const select = selectOf();
export const combobox = selectOf({ filterable: true, clearable: true });
export const multiple = selectOf({ multiple: true });
export const remote = selectOf(
  { filterable: true, remote: true, remoteMethod: async (text) => (found.value = await search(text)) },
  found,
);
export const virtual = widget((model) => h(ElSelectV2, { ...model, options: optionsOf(MANY) }));
export const date = widget((model) => h(ElDatePicker, { ...model, valueFormat: 'YYYY-MM-DD' }));

const menuOn = (trigger) =>
  widget((_, onCommand) =>
    h(
      ElDropdown,
      { trigger, onCommand },
      {
        default: () => h('button', 'Order'),
        dropdown: () =>
          h(ElDropdownMenu, () =>
            optionsOf(NAMES).map(({ value, disabled }) =>
              h(ElDropdownItem, { command: value, disabled }, () => value),
            ),
          ),
      },
    ),
  );

export const menu = menuOn('click');
export const hovered = menuOn('hover');
