import { html, LitElement } from 'lit';

class SignUp extends LitElement {
  static properties = { state: { state: true } };

  constructor() {
    super();
    this.set({ name: '', plan: '', agreed: false });
  }

  set(change) {
    this.state = { ...this.state, ...change };
    window.state = this.state;
  }

  render() {
    const { name, plan, agreed } = this.state;
    const submit = (event) => {
      event.preventDefault();
      this.set({ sent: `${name} ${plan}` });
    };
    return html`<form @submit=${submit}>
      <label>Name <input .value=${name} @input=${({ target }) => this.set({ name: target.value })}></label>
      <label>Plan <select @change=${({ target }) => this.set({ plan: target.value })}>
        <option value="">Choose</option><option value="pro">Professional</option></select></label>
      <label>Agree <input type="checkbox" @change=${({ target }) => this.set({ agreed: target.checked })}></label>
      <button ?disabled=${!name || !plan || !agreed}>Submit</button>
    </form>`;
  }
}

customElements.define('sign-up', SignUp);
document.getElementById('app').append(new SignUp());
