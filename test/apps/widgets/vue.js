import { createApp, reactive } from 'vue/dist/vue.esm-browser.prod.js';

const state = reactive({ name: '', plan: '', agreed: false });
Object.defineProperty(window, 'state', { get: () => ({ ...state }) });

createApp({
  setup: () => ({ state }),
  template: `<form @submit.prevent="state.sent = state.name + ' ' + state.plan">
    <label>Name <input v-model.lazy="state.name"></label>
    <label>Plan <select v-model="state.plan"><option value="">Choose</option><option value="pro">Professional</option></select></label>
    <label>Agree <input type="checkbox" v-model="state.agreed"></label>
    <button :disabled="!state.name || !state.plan || !state.agreed">Submit</button>
  </form>`,
}).mount('#app');
