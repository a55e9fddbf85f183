import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { cacheFolder } from '../../harness/apps';
import { freePort } from './free-port';

const run = promisify(execFile);

/** `small` only shows that the plumbing works. `capable` is trained to call tools. */
const models = {
  small: { name: 'smollm2:135m', repository: 'HuggingFaceTB/SmolLM2-135M-Instruct' },
  capable: { name: 'smollm2:1.7b', repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct' },
};

const modelFiles = [
  'config.json',
  'generation_config.json',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

async function install(folder: string) {
  const program = join(folder, 'program/bin/ollama');
  if (existsSync(program)) return program;
  const target = join(folder, 'program');
  await run('micromamba', [
    'create',
    '-y',
    '-p',
    target,
    '-c',
    'conda-forge',
    'ollama=0.24.*=cpu*',
  ]).catch((cause) => {
    throw new Error('Ollama could not be installed. It needs micromamba on PATH.', { cause });
  });
  return program;
}

async function download(repository: string, file: string) {
  const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${file}`);
  if (!response.ok) throw new Error(`${repository}/${file} gave ${response.status}.`);
  return response;
}

/** The weights come with no template for tools. The prompt that they were trained on is in the card. */
async function modelfile() {
  const card = await (await download(models.capable.repository, 'README.md')).text();
  const trained = /Template\("""(.+?)"""\)/s.exec(card)?.[1];
  if (!trained) throw new Error("The model's card no longer holds its prompt for tool calls.");
  const template = `<|im_start|>system
{{ .System }}{{ if .Tools }}

${trained.replace('{{ tools }}', '{{ json .Tools }}')}{{ end }}<|im_end|>
{{ range .Messages }}{{ if eq .Role "user" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "tool" }}<|im_start|>user
<tool_response>{{ .Content }}</tool_response><|im_end|>
{{ else if eq .Role "assistant" }}<|im_start|>assistant
{{ .Content }}{{ if .ToolCalls }}<tool_call>[{{ range $index, $call := .ToolCalls }}{{ if $index }}, {{ end }}{"name": "{{ $call.Function.Name }}", "arguments": {{ json $call.Function.Arguments }}}{{ end }}]</tool_call>{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
`;
  // The sampling is the card's. Small models can go on without end, so replies are capped.
  return `FROM .
TEMPLATE """${template}"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0.2
PARAMETER top_p 0.9
PARAMETER num_predict 256
`;
}

/** Starts a real Ollama with default settings on loopback. The first run installs and converts. */
export async function startOllama(size: keyof typeof models = 'small') {
  const { name, repository } = models[size];
  const folder = cacheFolder('ollama');
  const program = await install(folder);
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}`;
  // Pruning at the start would delete the blobs of a conversion that another server is making.
  const env = { HOME: folder, OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1', OLLAMA_NOPRUNE: '1' };
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' });
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill();
    await exited;
  };

  async function convert() {
    const weights = await mkdtemp(join(folder, 'weights-'));
    try {
      for (const file of modelFiles) {
        const { body } = await download(repository, file);
        await pipeline(body, createWriteStream(join(weights, file)));
      }
      await writeFile(join(weights, 'Modelfile'), await modelfile());
      const options = { env, cwd: weights, maxBuffer: Number.POSITIVE_INFINITY };
      await run(program, ['create', name, '--quantize', 'q8_0'], options);
    } finally {
      await rm(weights, { recursive: true });
    }
  }

  try {
    while (!(await fetch(url).catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error(`ollama serve ended with ${server.exitCode}.`);
      await delay(100);
    }
    await run(program, ['show', name], { env }).catch(convert);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, model: name, stop };
}
