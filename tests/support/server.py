"""Loopback servers that speak OpenAI's protocol."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Server(ThreadingHTTPServer):
    """`answer(body)` gives a reply, (status, reply, headers), or None to drop the connection."""

    request_queue_size = 128

    def __init__(self, answer, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.answer, self.bodies, self.keys = answer, [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        if (reply := self.server.answer(body)) is None:
            return
        status, reply, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        with suppress(OSError):  # the client may have given up
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def chat(content, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish}
    return {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 5}}


def like_vllm(network, *, adds_start, shifted=False):
    """Completions with echo over a real model, by one ordinary forward pass."""
    import torch

    tokenizer, lock = network.tokenizer, threading.Lock()

    def answer(body):
        with lock, torch.inference_mode():
            ids = [tokenizer.bos_token_id] * adds_start + tokenizer.encode(
                body["prompt"], add_special_tokens=False
            )
            logprobs = network.model(torch.tensor([ids])).logits[0].log_softmax(-1)
            values = [None] + [logprobs[n - (not shifted), ids[n]].item() for n in range(1, len(ids))]
            if not body.get("echo"):
                ids, values = [logprobs[-1].argmax().item()], [logprobs[-1].max().item()]
            found = {"tokens": [tokenizer.decode([token]) for token in ids], "token_logprobs": values}
        return {
            "choices": [{"text": body["prompt"], "logprobs": found}],
            "usage": {"prompt_tokens": len(ids)},
        }

    return answer
