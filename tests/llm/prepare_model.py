"""Downloads SmolLM3-3B from Hugging Face and quantises it for llama.cpp.

llama.cpp's packages leave out its converter, which also needs PyTorch. This covers one model."""

import json
import subprocess
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM3-3B"


def tensors(folder):
    """Each bfloat16 tensor of the safetensors files, as raw 16-bit words."""
    for path in sorted(folder.glob("*.safetensors")):
        data = np.memmap(path, mode="r")
        body = 8 + int.from_bytes(data[:8].tobytes(), "little")
        header = json.loads(data[8:body].tobytes())
        header.pop("__metadata__", None)
        for name, entry in header.items():
            assert entry["dtype"] == "BF16", name
            start, end = entry["data_offsets"]
            yield name, data[body + start : body + end].view(np.uint16).reshape(entry["shape"])


def pair_rotary_halves(weights, heads):
    """llama.cpp rotates neighbouring rows; Transformers rotates a head's two halves."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_tokenizer(writer, folder, config):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    known = {n: (text, gguf.TokenType.NORMAL) for text, n in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        known[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(known[n] for n in range(config["vocab_size"])), strict=True)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe")
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def convert(folder, target):
    config = json.loads((folder / "config.json").read_text())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "smollm3")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    for name, words in tensors(folder):
        renamed, part = names.get_name(name, (".weight",)), name.split(".")[-2]
        if words.ndim == 1:
            writer.add_tensor(renamed, (words.astype(np.uint32) << 16).view(np.float32))
            continue
        words = pair_rotary_halves(words, heads[part]) if part in heads else words
        writer.add_tensor(renamed, words, raw_dtype=gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main(target):
    full, partial = target.with_suffix(".bf16"), target.with_suffix(".partial")
    target.parent.mkdir(parents=True, exist_ok=True)
    convert(Path(snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors"])), full)
    subprocess.run(["llama-quantize", full, partial, "Q4_K_M"], check=True)
    full.unlink()
    partial.rename(target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
