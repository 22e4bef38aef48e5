launch: ["false", "{command}"]
