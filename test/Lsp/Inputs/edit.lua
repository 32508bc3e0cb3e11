-- Does what a person would, through Neovim's own commands.
local function await(what, condition)
  assert(vim.wait(60000, condition, 10), 'waited in vain for ' .. what)
end

local function faults()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function edit()
  await('a fault', function() return #faults() == 1 end)
  local fault = faults()[1]
  assert(fault.code == 'unreachable', fault.message)
  assert(vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col) == 'greted')

  vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
  vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
  vim.lsp.buf.code_action()
  await('the fix', function() return #vim.diagnostic.get(0) == 0 end)

  -- The quote is still open when completion is asked for.
  local typed = '<dial-inform observe="gr'
  vim.api.nvim_buf_set_text(0, 3, 0, 3, #'<dial-inform', { typed })
  vim.api.nvim_win_set_cursor(0, { 4, #typed })
  local answers = vim.lsp.buf_request_sync(0, 'textDocument/completion', vim.lsp.util.make_position_params(), 60000)
  local item = select(2, next(answers)).result.items[1]
  assert(item.label == 'greeted', item.label)
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
  vim.fn.setline(4, (vim.fn.getline(4):gsub('greeted', 'greeted"')))

  vim.api.nvim_win_set_cursor(0, { 4, #typed })
  vim.lsp.buf.rename('welcomed')
  await('the renaming', function() return vim.fn.search('greeted', 'nw') == 0 end)
  vim.cmd('write')
end

local ok, problem = pcall(edit)
io.stderr:write(ok and '' or problem .. '\n')
vim.cmd(ok and 'quitall' or 'cquit')
