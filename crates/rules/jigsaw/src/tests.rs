mod cutting;
mod table;
