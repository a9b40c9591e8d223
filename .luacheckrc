std = "min"
max_line_length = 120
read_globals = { "love", "setfenv", "loadstring" }

files["bindings/lua/spec"] = { std = "max+busted" }
files["bindings/lua/spec/love"] = { std = "luajit+busted", globals = { "love" } }
files["bindings/lua/bench"] = { std = "luajit", globals = { "love" } }
-- Its functions have no bodies, and its classes' tables only carry them.
files["bindings/lua/types"] = { unused_args = false, ignore = { "241" }, max_comment_line_length = false }
files["examples/love"] = { std = "luajit", globals = { "love" } }
